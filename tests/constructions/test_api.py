import pytest

KINDS = ["gate", "xor", "fuzzy", "columns", "reference_step", "characters"]


def built(server, **recipe):
    reply = server.http.post("/api/build", json={"recipe": recipe})
    assert reply.is_success, reply.text
    return reply.json()["experiment"]


@pytest.mark.parametrize("kind", KINDS)
def test_what_is_built_can_be_trained_and_remembers_its_recipe(server, kind):
    report = server.http.post("/api/train", json={"experiment": built(server, kind=kind), "epochs": 3}).json()
    assert (report["epoch"], report["experiment"]["view"]["recipe"]["kind"]) == (3, kind)


def test_the_reference_step_gives_the_numbers_worked_out_on_paper(server):
    experiment = built(server, kind="reference_step")
    for output, delta, weights in [
        (0.340491, 0.148097, [0, 1.563304, -2.228917]),
        (0.369327, 0.146899, [0, 1.645987, -2.138233]),
    ]:
        trace = server.http.post("/api/trace", json={"experiment": experiment, "example": 0}).json()
        found = [*trace["outputs"][1], *trace["deltas"][1], *trace["weights"][1][0]]
        assert found == pytest.approx([output, delta, *weights], abs=1e-6)
        experiment = trace["experiment"]


@pytest.mark.parametrize(
    ("recipe", "cause"),
    [
        ({"kind": "nand"}, "'gate', 'xor'"),
        ({"kind": "gate", "alpha": 1}, "alpha"),
        ({"kind": "columns", "columns": 101}, "columns"),
        ({"kind": "columns", "formula": "open(1)"}, "“open” is unknown"),
        ({"kind": "columns", "formula": "x" * 201}, "200 characters"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_cause(server, recipe, cause):
    reply = server.http.post("/api/build", json={"recipe": recipe})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


def test_noisy_copies_fit_the_open_pictures(server, connect):
    socket = connect()
    socket.load(built(server, kind="characters"))

    def ask(**params):
        return socket.request("ask", question="noisy_copies", params=params)

    assert ask(pixels=[1] * 15, copies=2, noise=0)["result"] == {"copies": [[1] * 15] * 2}
    assert "expected 15 values, got 3" in ask(pixels=[1] * 3)["detail"]
