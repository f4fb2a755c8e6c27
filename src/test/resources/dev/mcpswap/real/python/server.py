import json
import os
import sys


def main():
    about = {"name": os.getcwd(), "version": " ".join(["EDITION-1", *sys.argv[1:]])}
    for line in sys.stdin:
        request = json.loads(line)
        if "id" in request:
            result = {"protocolVersion": "2025-06-18", "capabilities": {}, "serverInfo": about}
            print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
