import click

from plagcheck.cli.startup import open_database


@click.command()
@click.argument("username")
@click.option("--name", default="Command line", help="What the token is called on the account page.")
def command(username: str, name: str) -> None:
    """Print a new API token for a user."""
    open_database()
    from plagcheck.models import User
    from plagcheck.services import tokens

    user = User.objects.filter(username=username, is_active=True).first()
    if user is None:
        raise click.ClickException(f"There is no active user named {username!r}.")
    click.echo(tokens.create(user, name))
