"""A server on this machine, for Java tests that must behave otherwise from run to run, whatever files they find."""

import socketserver
import threading
from contextlib import contextmanager


@contextmanager
def statement_that_passes(results):
    """Gives Java code that passes or fails each time as the next of `results` says."""

    def answer(client, *_):
        client.sendall(bytes([next(results)]))

    with socketserver.TCPServer(("127.0.0.1", 0), answer) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            socket = f'new java.net.Socket("127.0.0.1", {server.server_address[1]})'
            yield f"try (java.net.Socket server = {socket}) {{ assertEquals(1, server.getInputStream().read()); }}"
        finally:
            server.shutdown()
