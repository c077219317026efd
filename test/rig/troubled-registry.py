"""A registry that holds nothing, and fails in the way that the repository's name says. Usage: troubled-registry.py PORT"""

import base64
import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

LOGIN = "Basic " + base64.b64encode(b"organizer:secret").decode()
FAILURES = {
    "absent": (404, "MANIFEST_UNKNOWN", "manifest unknown"),
    "limited": (429, "TOOMANYREQUESTS", "You have reached your pull rate limit."),
    "down": (503, "UNAVAILABLE", "service unavailable"),
    "private": (403, "DENIED", "requested access to the resource is denied"),
}


class Registry(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        name = self.path.split("/")[2]
        status, code, message = FAILURES.get(name, (200, "", ""))
        if self.headers["Authorization"] != LOGIN:
            status, code, message = 401, "UNAUTHORIZED", "authentication required"
        body = json.dumps({"errors": [{"code": code, "message": message}]}).encode()
        if name == "page":
            status, body = 404, b"<html>Not found</html>"
        self.send_response(status)
        self.send_header("Content-Type", "text/html" if name == "page" else "application/json")
        self.send_header("Docker-Distribution-Api-Version", "registry/2.0")
        self.send_header("WWW-Authenticate", 'Basic realm="test"')
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body)

    def do_HEAD(self) -> None:
        self.do_GET()


server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Registry)
sys.stderr.write("listening on loopback\n")
server.serve_forever()
