"""A stand-in for the daily feed, on this machine's loopback address."""

import datetime
import json
import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer


class Feed(HTTPServer):
    """Serves `words` by date, future days too, and 404 for any other day.

    faults: for a date, replies to give first, each a status, headers and a body. A status of None
        drops the connection.
    asked: each date asked for, and when.
    """

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/svc/wordle/v2"
        self.words, self.faults, self.asked = {}, {}, []

    def publish(self, first, words):
        for number, word in enumerate(words):
            self.words[str(first + datetime.timedelta(days=number))] = word

    @property
    def days_asked(self):
        return [day for day, _ in self.asked]

    def reply(self, path):
        day = path.removeprefix("/svc/wordle/v2/").removesuffix(".json")
        self.asked.append((day, time.monotonic()))
        if self.faults.get(day):
            return self.faults[day].pop(0)
        if day not in self.words:
            return 404, {}, '{"status": "ERROR"}'
        return 200, {}, json.dumps({"id": 7, "solution": self.words[day], "print_date": day})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = self.server.reply(self.path)
        if status is None:
            return
        self.send_response(status)
        for name, value in ({"Content-Length": len(body)} | headers).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with Feed() as feed:
        thread = threading.Thread(target=feed.serve_forever, args=[0.005])
        thread.start()
        try:
            yield feed
        finally:
            feed.shutdown()
            thread.join()
