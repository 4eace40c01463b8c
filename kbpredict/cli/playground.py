"""The command that serves the playground."""

from contextlib import suppress

import click

from kbpredict.cli import options
from kbpredict.cli.using import use_one_thread


@click.command()
@click.argument("model", required=False)
@options.also
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8642, show_default=True, help="0 takes any free port."
)
@click.option("--user", metavar="FILE", help="Keep what is learned in this file.")
@click.option("--no-open", is_flag=True, help="Print the address, and open no browser.")
def serve(model: str | None, also: str | None, port: int, user: str | None, no_open: bool) -> None:
    """Try a model on a keyboard in the browser, until Ctrl-C.

    MODEL is a run folder or a model file; with none, the English starter model.
    """
    use_one_thread()
    import threading
    import webbrowser

    from kbpredict.playground.server import Playground

    with suppress(KeyboardInterrupt):
        playground = Playground(model, user, port, also)
        click.echo(playground.url)
        if not no_open:
            # With some browsers the call returns only when they are closed.
            threading.Thread(target=webbrowser.open, args=[playground.url], daemon=True).start()
        playground.run()


COMMANDS = (serve,)
