"""The baseline: Inspect AI runs N trivial samples in its local sandbox, each with one scripted tool call."""

import sys

from inspect_ai import Task, eval
from inspect_ai.dataset import Sample
from inspect_ai.model import ModelOutput, ModelUsage, get_model
from inspect_ai.scorer import Score, accuracy, scorer
from inspect_ai.solver import generate, use_tools
from inspect_ai.tool import bash
from inspect_ai.util import sandbox

trials, jobs, command = int(sys.argv[1]), int(sys.argv[2]), sys.argv[3]


def answer(messages, tools, tool_choice, config):
    if messages[-1].role == "tool":
        output = ModelOutput.from_content("mockllm/model", "Done")
    else:
        [parameter] = tools[0].parameters.required
        output = ModelOutput.for_tool_call("mockllm/model", "bash", {parameter: command})
    output.usage = ModelUsage(input_tokens=1000, output_tokens=100, total_tokens=1100)
    return output


@scorer(metrics=[accuracy()])
def wrote_answer():
    async def score(state, target):
        return Score(value=float(await sandbox().read_file("answer.txt") == "42\n"))

    return score


samples = [Sample(input="Write 42 to answer.txt") for _ in range(trials)]
task = Task(samples, solver=[use_tools(bash()), generate()], scorer=wrote_answer(), sandbox="local")
[log] = eval(task, model=get_model("mockllm/model", custom_outputs=answer), display="none", max_samples=jobs)
assert log.results.scores[0].metrics["accuracy"].value == 1
