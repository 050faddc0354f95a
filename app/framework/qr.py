"""A link as a QR code."""

from io import BytesIO


def qr_svg(link: str) -> bytes:
    import segno  # only for those who share

    image = BytesIO()
    segno.make_qr(link, error="l").save(image, kind="svg", omitsize=True, light="white")
    return image.getvalue()
