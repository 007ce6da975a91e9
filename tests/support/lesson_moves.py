"""What each built-in task and its hint tell a learner to do, as methods of `Learner` with their arguments."""

TRAIN, TRAIN_ON, RESET = ("train",), ("train_on",), ("press", "Reset")

MOVES = {
    "features": [
        [TRAIN],
        [("press", "Show"), ("tick", "Test points"), ("press", "Show")],
        [TRAIN, RESET, ("tick", "Scale the inputs"), TRAIN],
        [TRAIN],
    ],
    "hyperplane": [
        [("drag_line", 1, 0.5, 0.5)],
        [("drag_line", 1, 0.25, 0.25)],
        [("drag_arrow", 0, -60), ("drag_line", 1, 0.5, 0.5)],
        [TRAIN],
    ],
    "confidence": [
        [("tap", "More confident", 8)],
        [TRAIN],
        [("press", "Show"), ("tick", "Refusal band"), ("press", "Show")],
        [TRAIN, RESET, ("tap", "Less confident", 14), TRAIN],
        [TRAIN],
    ],
    "bias": [[("tap", "Turn left", 7)], [TRAIN], [("tick", "Biases"), TRAIN]],
    "outputs": [[TRAIN], [("choose", "Output", "Softmax"), TRAIN]],
    "gates": [
        [("drag_line", 1, 0.75, 0.75)],
        [("drag_line", 1, 0.25, 0.25)],
        [("drag_arrow", 45, -45), ("drag_line", 1, 0.75, 0.25)],
        [("press", "Flip")],
        [("slide", "Inputs", "4")],
    ],
    "xor": [
        [("drag_line", 1, 0.4, 0.4), TRAIN],
        [("drag_line", 1, 0.375, 0.375), ("drag_line", 2, 0.625, 0.625)],
        [("press", "OR, AND", "NOR, NAND", "NOR, AND")],
        [TRAIN, ("until_done",), ("press", "New weights"), TRAIN],
    ],
    "fuzzy": [[("slide", "Confidence w", "5.5")], [TRAIN]],
    "approximation": [
        [("slide", "Columns", "20")],
        [("slide", "Columns", "61")],
        [TRAIN, ("type", "Shape", "[1,4,1]"), RESET, TRAIN],
    ],
    "usefulness": [
        [("choose_neuron", 4), ("press", "Prune")],
        [TRAIN, ("choose_neuron", 3), ("press", "Shake"), TRAIN_ON],
        [TRAIN, ("choose", "Start", "Useful"), TRAIN],
        [TRAIN, ("tick", "Revive neurons"), TRAIN_ON],
    ],
    "descent": [
        [("tap", "Step", 3), TRAIN],
        [("type", "Learning rate", "3"), ("tap", "Step", 3), RESET, ("type", "Learning rate", "1"), TRAIN],
        [("type", "Momentum", "0.9"), TRAIN],
        [("type", "Batch size", "10"), TRAIN, RESET, ("type", "Batch size", "1"), TRAIN],
        [TRAIN, ("type", "Seed", "2"), TRAIN],
    ],
    "backprop": [[("press", "Step")], [("press", "Step")], [TRAIN]],
    "activations": [
        [TRAIN],
        [("choose", "Activation", "ReLU"), TRAIN],
        [TRAIN, ("choose", "Start", "Useful"), TRAIN],
        [TRAIN, RESET, ("type", "Learning rate", "0.03"), TRAIN],
    ],
    "losses": [
        [("choose", "Error as", "MSE")],
        [TRAIN, RESET, ("choose", "Loss", "Arctan"), TRAIN],
        [TRAIN, RESET, ("choose", "Loss", "Cross-entropy"), TRAIN],
        [TRAIN, RESET, ("choose", "Loss", "Squared error"), TRAIN],
    ],
    "optimizers": [
        [TRAIN],
        [("choose", "Method", "Rprop"), TRAIN],
        [("choose", "Method", "Evolution"), TRAIN],
        [TRAIN, RESET, ("choose", "Method", "Rprop"), TRAIN],
    ],
    "overfitting": [
        [TRAIN],
        [("type", "L2", "0.1"), TRAIN, RESET, ("type", "L2", "1"), TRAIN],
        [("tick", "Stop early"), TRAIN],
        [("type", "Points", "5000"), TRAIN],
    ],
    "architecture": [
        [TRAIN, ("type", "Shape", "[2,3,1]"), RESET, TRAIN],
        [("press", "x₁²", "x₂²"), TRAIN],
        [("type", "Shape", "[2,16,1]"), TRAIN, ("type", "Shape", "[2,8,8,1]"), RESET, TRAIN],
    ],
    "perceptron": [
        [TRAIN],
        [TRAIN],
        [
            ("press", "Clear"),
            ("ink", *((row, 1) for row in range(1, 6))),
            ("choose", "This is", "1"),
            ("press", "Add it"),
            TRAIN_ON,
        ],
    ],
    "resonance": [
        [("type", "Vigilance", "0.75"), ("press", "Replay")],
        [("slide", "Vigilance slider", "100")],
        [("click_point", 0.95, 0.95)],
    ],
}
