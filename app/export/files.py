"""An export's files, by their paths from its top."""

import gzip
from hashlib import sha256


class Files(dict[str, bytes]):
    def add(self, name: str, content: bytes) -> str:
        """Under a path that changes with the content, so that no cache can mix two exports."""
        self[path := f"files/{sha256(content).hexdigest()[:12]}-{name}"] = content
        return path

    def add_packed(self, name: str, content: bytes) -> str:
        """For the page to unpack, since many hosts compress nothing. Some would unpack a name that ends in .gz."""
        return self.add(f"{name}.bin", gzip.compress(content, compresslevel=6, mtime=0))
