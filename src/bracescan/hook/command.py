"""Parses the hook's options, checks the event, and writes the feedback."""

import sys

from bracescan import __version__
from bracescan.errors import BracescanError, UsageError
from bracescan.hook.agents import AGENTS, CLAUDE, build_response
from bracescan.hook.events import HookEvent

USAGE = f"""\
usage: bracescan-hook [--fix] [--agent AGENT] < EVENT
       bracescan-hook [--fix] --install AGENT

Reads a coding agent's event, checks what the agent changed, and reports the line and the patch.

  --fix            write safe repairs too
  --agent AGENT    use this agent's output format; detected from the event by default
  --install AGENT  add the hook to this agent's settings in the working directory

AGENT is one of {", ".join(AGENTS)}."""

# Claude Code shows the model standard error only with status 2, so the hook's errors use status 1.
EXIT_ERROR = 1
EXIT_FEEDBACK = 2


def run_hook(arguments: list[str]) -> int:
    if "--version" in arguments:
        print(f"bracescan-hook {__version__}")
        return 0
    if "--help" in arguments or "-h" in arguments:
        print(USAGE)
        return 0
    try:
        option, agent = _parse_agent_option([argument for argument in arguments if argument != "--fix"])
        if option == "--install":
            from bracescan.hook.install import install_hook

            print(install_hook(agent, fix="--fix" in arguments))
            return 0
        event = HookEvent(sys.stdin.buffer.read())
        feedback = _check_event(event, fix="--fix" in arguments)
    except (BracescanError, OSError) as error:
        from bracescan.report.formatting import escape_control_characters

        print(f"bracescan-hook: {escape_control_characters(str(error))}", file=sys.stderr)
        return EXIT_ERROR
    return _write_feedback(agent or event.agent, event.is_stop, feedback) if feedback else 0


def _parse_agent_option(arguments: list[str]) -> tuple[str, str]:
    match [part for argument in arguments for part in argument.split("=", 1)]:
        case []:
            return "", ""
        case ["--agent" | "--install" as option, agent] if agent in AGENTS:
            return option, agent
    raise UsageError(f"expected --fix, or --agent or --install with {'|'.join(AGENTS)}, not {' '.join(arguments)!r}")


def _check_event(event: HookEvent, fix: bool) -> str:
    if not (event.files or event.checks_work_tree):
        return ""
    from bracescan.hook.scanning import scan_changes

    records = scan_changes(event, fix)
    if event.session_id and (records or event.checks_work_tree):
        from bracescan.hook.session import filter_reported_findings

        records = filter_reported_findings(records, event)
    if not records:
        return ""
    from bracescan.hook.feedback import format_feedback

    return format_feedback(records, event.directory)


def _write_feedback(agent: str, is_stop: bool, feedback: str) -> int:
    if agent == CLAUDE:
        sys.stderr.buffer.write(feedback.encode())
        return EXIT_FEEDBACK
    import json

    sys.stdout.buffer.write(json.dumps(build_response(agent, is_stop, feedback), ensure_ascii=False).encode() + b"\n")
    return 0
