"""The test client, over a WebSocket."""

import websocket

from rpc_client import TIMEOUT_S, Client


class WebClient(Client):
    def __init__(self, daemon, path="ws", **options):
        self.socket = websocket.create_connection(
            f"ws://127.0.0.1:{daemon.http_port}/{path}", timeout=TIMEOUT_S, **options)
        daemon.clients.append(self)
        self.start()

    def write(self, data):
        self.socket.send_binary(data)

    def read(self):
        try:
            return self.socket.recv()
        except websocket.WebSocketConnectionClosedException:
            return b""

    def close(self):
        self.socket.shutdown()
