import pytest
from lxml import etree


@pytest.fixture(scope="session")
def schema(shared):
    """The MusicXML schema, with its imports taken from beside it and not from the web."""
    folder = shared / "files" / "schema"

    class Beside(etree.Resolver):
        def resolve(self, url, public_id, context):
            return self.resolve_filename(str(folder / url.rpartition("/")[2]), context)

    parser = etree.XMLParser()
    parser.resolvers.add(Beside())
    return etree.XMLSchema(etree.parse(folder / "musicxml.xsd", parser))
