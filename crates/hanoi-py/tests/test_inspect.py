import ast
import re

import inspect_ai
import pytest
from hanoitower import Puzzle
from inspect_ai.model import ModelOutput, ModelUsage, get_model

MODEL = "mockllm/model"


def run(task, reply, folder, **arguments):
    def respond(messages, *_):
        output = reply(messages)
        # The mock would otherwise download a tokenizer, to count.
        output.usage = ModelUsage(input_tokens=1, output_tokens=1, total_tokens=2)
        return output

    model = get_model(MODEL, custom_outputs=respond, memoize=False)
    limit = arguments.pop("message_limit", None)
    [log] = inspect_ai.eval(task, model, task_args=arguments, log_dir=str(folder), display="none", message_limit=limit)
    assert log.status == "success", log.error
    return log, {score.name: score.metrics["mean"].value for score in log.results.scores}


def puzzle_in(messages):
    """What a model could know: the goal from the first message, and the position from the last."""
    first, last = ([ast.literal_eval(it) for it in re.findall(r"peg \w+: (.*)", messages[at].text)] for at in (0, -1))
    return Puzzle(pegs="0,1,2", start=last[:3], goal=first[3:])


def say(text):
    return ModelOutput.from_content(MODEL, text)


def call(**arguments):
    return ModelOutput.for_tool_call(MODEL, "move", arguments)


def test_whole_answers_are_graded(tmp_path):
    def reply(messages):
        moves = "".join("Move {} from {} to {}\n".format(*move) for move in puzzle_in(messages).solve())
        return say(f"<answer>{moves}</answer>")

    log, means = run("hanoitower/hanoi", reply, tmp_path, count=3, disks="3..4")
    assert (len(log.samples), means) == (3, {"solved": 1, "optimal": 1, "reward": 1})
    log, means = run("hanoitower/hanoi", lambda _: say("No."), tmp_path, count=1, disks=["64", "70"])
    assert (log.samples[0].scores["answer"].answer, means["reward"]) == ("empty", 0)


def test_a_model_moves_by_the_tool_and_recovers_from_a_refusal(tmp_path):
    def reply(messages):
        if len(messages) == 1:
            return call(source=0, target=7)
        _, source, target = puzzle_in(messages).next_move()
        return say(f"[{source} {target}]") if len(messages) == 3 else call(source=source, target=target)

    log, means = run("hanoitower/hanoi_tools", reply, tmp_path, count=2, disks=3, length="4..7")
    assert means == {"solved": 1, "optimal": 1, "reward": 1}
    assert 'there is no peg "7"' in log.samples[0].messages[2].text
    assert [sample.scores["played"].metadata["rejected"] for sample in log.samples] == [1, 1]


@pytest.mark.parametrize(
    ("reply", "limit"), [(lambda _: say("Hm."), None), (lambda _: call(peg=1), None), (lambda _: say("Hm."), 4)]
)
def test_a_model_that_never_moves_comes_to_an_end(tmp_path, reply, limit):
    log, means = run("hanoitower/hanoi_tools", reply, tmp_path, count=1, disks=3, length=4, message_limit=limit)
    assert (means["solved"], len(log.samples[0].messages) <= 1 + 2 * 8) == (0, True)
