"""A harness in one file: it reads the prompt, and runs the model's shell commands until the model stops."""
import json
import os
import subprocess
import sys
import urllib.request
from pathlib import Path

SHELL = {
    "name": "bash",
    "description": "Run a shell command",
    "parameters": {"type": "object", "properties": {"command": {"type": "string"}}, "required": ["command"]},
}


def ask(messages):
    body = {"model": os.environ["HB_MODEL"], "messages": messages, "tools": [{"type": "function", "function": SHELL}]}
    headers = {"authorization": "Bearer " + os.environ["OPENAI_API_KEY"], "content-type": "application/json"}
    url = os.environ["OPENAI_BASE_URL"] + "/chat/completions"
    with urllib.request.urlopen(urllib.request.Request(url, json.dumps(body).encode(), headers)) as response:
        return json.load(response)["choices"][0]["message"]


def main():
    # The home folder lasts as long as the session does.
    saved = Path.home() / "conversation.json"
    messages = json.loads(saved.read_text()) if saved.exists() else []
    messages.append({"role": "user", "content": sys.stdin.read()})
    while True:
        reply = ask(messages)
        messages.append(reply)
        for call in reply.get("tool_calls") or []:
            command = json.loads(call["function"]["arguments"])["command"]
            done = subprocess.run(command, shell=True, capture_output=True, text=True, errors="replace")
            result = f"{done.stdout}{done.stderr}\nExit code: {done.returncode}"
            messages.append({"role": "tool", "tool_call_id": call["id"], "content": result})
        saved.write_text(json.dumps(messages))
        if not reply.get("tool_calls"):
            return


if __name__ == "__main__":
    main()
