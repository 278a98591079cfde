from typing import TYPE_CHECKING

import click
from django.conf import settings

from plagcheck.cli import running
from plagcheck.cli.worker import require_broker

if TYPE_CHECKING:
    from waitress.server import BaseWSGIServer, MultiSocketServer

EVERY_ADDRESS = ("0.0.0.0", "::")

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
port_option = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))


def listen(host: str, port: int) -> "BaseWSGIServer | MultiSocketServer":
    from plagcheck import web_server
    from plagcheck.services import invitations

    try:
        server = web_server.create(host, port)
    except (OSError, ValueError) as error:
        raise click.ClickException(f"Cannot listen on {host}, port {port}: {error}") from error
    name = "localhost" if host in EVERY_ADDRESS else f"[{host}]" if ":" in host else host
    settings.ALLOWED_HOSTS.append(name)
    address = settings.PUBLIC_URL or f"http://{name}:{port}"
    click.echo(f"plagcheck is running at {address}")
    if host in EVERY_ADDRESS and not settings.PUBLIC_URL:
        click.echo(
            "To open it from other computers, set PLAGCHECK_URL to the address that they will use, "
            f"such as http://plagcheck.example.org:{port}, and start it again."
        )
    if path := invitations.first_administrator_path():
        click.echo(f"Create the administrator with this one-time link:\n\n    {address}{path}\n")
    return server


@click.command()
@host_option
@port_option
def command(host: str, port: int) -> None:
    """Run only the web server (server mode)."""
    require_broker()
    with running.until_stopped():
        listen(host, port).run()
