"""The playground on a port of the loopback address."""

import logging
import os
import socket

from waitress.server import create_server

from kbpredict.errors import KbpredictError
from kbpredict.playground.app import LONGEST_REQUEST, LOOPBACK, make_app
from kbpredict.playground.visitors import Visitors


class Playground:
    """It listens once it is made, and answers once it is run. Port 0 is any free one."""

    def __init__(self, model: str | None, user: str | None, port: int, also: str | None = None) -> None:
        visitors = Visitors(model, user, also)
        try:
            listener = socket.create_server((LOOPBACK, port))
        except OSError as error:
            raise KbpredictError(
                f"cannot listen on port {port}: {os.strerror(error.errno or 0).lower()}; "
                "give another with --port, or --port 0 for any free one"
            ) from error
        port = listener.getsockname()[1]
        self.url = f"http://{LOOPBACK}:{port}/" + (f"#{visitors.key}" if visitors.key else "")
        # Requests that wait their turn are usual in fast typing, and not worth a warning.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self._server = create_server(
            make_app(visitors, port), sockets=[listener], max_request_body_size=LONGEST_REQUEST
        )

    def run(self) -> None:
        """Until Ctrl-C."""
        self._server.run()
