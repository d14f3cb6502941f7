"""Has LibreOffice Writer open a docx, accept or reject its changes, and save it as odt. It needs `uno`.

Each line of input is a request in JSON, with `path`, `then` ("Accept" or "Reject"), `odt` and `pdf`.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def settings(**values):
    return tuple(PropertyValue(Name=name, Value=value) for name, value in values.items())


def each(holder):
    items = holder.createEnumeration()
    while items.hasMoreElements():
        yield items.nextElement()


def answer(context, desktop, request):
    address = Path(request["path"]).resolve().as_uri()
    document = desktop.loadComponentFromURL(address, "_blank", 0, settings(Hidden=True, UpdateDocMode=0))
    if document is None:
        return {"opens": False}
    changes = list(each(document.Redlines))  # Writer may crash if one is let go while it makes the next
    found = {"opens": True, "authors": [change.RedlineAuthor for change in changes]}
    notes = (
        one
        for one in each(document.TextFields)
        if one.supportsService("com.sun.star.text.textfield.Annotation")
    )
    found["comments"] = [[note.Author, note.Content] for note in notes]
    if request["pdf"]:
        options = uno.Any("[]com.sun.star.beans.PropertyValue", settings(ExportNotesInMargin=True))
        target = Path(request["pdf"]).resolve().as_uri()
        document.storeToURL(target, settings(FilterName="writer_pdf_Export", FilterData=options))
    if request["then"]:
        helper = context.ServiceManager.createInstanceWithContext(
            "com.sun.star.frame.DispatchHelper", context
        )
        command = f".uno:{request['then']}AllTrackedChanges"
        helper.executeDispatch(document.CurrentController.Frame, command, "", 0, ())
        found["left"] = document.Redlines.hasElements()
        document.storeToURL(Path(request["odt"]).resolve().as_uri(), settings(FilterName="writer8"))
    document.close(True)
    return found


def connect(pipe):
    own = uno.getComponentContext()
    resolver = own.ServiceManager.createInstanceWithContext("com.sun.star.bridge.UnoUrlResolver", own)
    for _ in range(240):
        try:
            return resolver.resolve(f"uno:{pipe};urp;StarOffice.ComponentContext")
        except NoConnectException:
            time.sleep(0.5)
    raise SystemExit("LibreOffice did not start.")


def main():
    with tempfile.TemporaryDirectory() as profile:
        pipe = f"pipe,name=sdp-bench-{os.getpid()}"
        options = [
            "--headless",
            "--norestore",
            f"--accept={pipe};urp",
            f"-env:UserInstallation=file://{profile}",
        ]
        office = subprocess.Popen(["soffice", *options], stdout=subprocess.DEVNULL, stdin=subprocess.DEVNULL)
        context = connect(pipe)
        desktop = context.ServiceManager.createInstanceWithContext("com.sun.star.frame.Desktop", context)
        try:
            for line in sys.stdin:
                print(json.dumps(answer(context, desktop, json.loads(line))), flush=True)
        finally:
            desktop.terminate()
            office.wait(60)


if __name__ == "__main__":
    main()
