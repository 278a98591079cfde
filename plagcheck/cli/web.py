import click
from django.conf import settings

from plagcheck.cli.startup import open_database

host_option = click.option("--host", default="127.0.0.1", show_default=True, help="Address to listen on.")
port_option = click.option("--port", default=8000, show_default=True, type=click.IntRange(1, 65535))


def run_web_server(host: str, port: int) -> None:
    import waitress

    from plagcheck.services import invitations
    from plagcheck.wsgi import application

    try:
        server = waitress.create_server(application, host=host, port=port, **settings.WEB_SERVER)
    except OSError as error:
        raise click.ClickException(f"Cannot listen on {host}:{port}: {error.strerror}.") from error
    address = settings.PUBLIC_URL or f"http://{host}:{port}"
    click.echo(f"plagcheck is running at {address}")
    if path := invitations.first_administrator_path():
        click.echo(f"Create the administrator with this one-time link:\n\n    {address}{path}\n")
    server.run()


@click.command()
@host_option
@port_option
def command(host: str, port: int) -> None:
    """Run only the web server (server mode)."""
    open_database()
    run_web_server(host, port)
