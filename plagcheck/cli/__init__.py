"""The `plagcheck` command. Each subcommand is imported only when it runs, so that start-up is quick."""

import importlib
import os

import click

COMMANDS = (
    "serve",
    "scan",
    "compare",
    "search",
    "extract",
    "token",
    "web",
    "worker",
    "beat",
    "backup",
    "restore",
    "doctor",
)


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        # Read when NumPy loads. Idle BLAS threads would otherwise spin on a core that the scan needs.
        os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
        module = cmd_name if cmd_name in COMMANDS else "manage"
        command: click.Command = importlib.import_module(f"plagcheck.cli.{module}").command
        return command


@click.group(cls=Commands, epilog="Any other COMMAND goes to Django: `plagcheck help` lists those.")
@click.version_option(package_name="plagcheck")
def main() -> None:
    """Show who shares text with whom."""
