"""What Word and Excel files have in common: each is a ZIP archive of XML."""

import io
import zipfile

from extract.errors import InputError
from extract.readers.news.options import MAX_UNPACKED_BYTES

_OLD_OR_ENCRYPTED = b"\xd0\xcf\x11\xe0"


def checked_package(data: bytes, suffix: str) -> io.BytesIO:
    """The file, if it is such an archive and does not unpack to more than the limit."""
    if data.startswith(_OLD_OR_ENCRYPTED):
        raise InputError(f"it has a password, or an older format. Save it as {suffix} with no password.")
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            size = sum(member.file_size for member in package.infolist())
    except zipfile.BadZipFile:
        raise InputError(f"it is not a whole {suffix} file. Save it again, or give --input-format.") from None
    if size > MAX_UNPACKED_BYTES:
        raise InputError(f"it unpacks to more than the limit of {MAX_UNPACKED_BYTES:,} bytes. Split it.")
    return io.BytesIO(data)
