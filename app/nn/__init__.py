"""The network and how it learns, in plain NumPy. To learn backpropagation from it, start at `passes`.

Signals are [neurons, rows]: a column for each example. All weights of a network lie in one flat vector. Any
array may have a leading axis of networks, a *stack*, and then one NumPy call serves them all.

At these sizes a NumPy call costs more than its arithmetic. So hot code makes few calls, and each writes into
a buffer that was allocated once: `np.multiply(a, b, out)` is `out = a * b`.
"""
