"""What macOS is told about the application: its name, and the files that it opens."""

from bachbyte_desktop.formats.files import FORMATS, PROJECT

IDENTIFIER = "org.bachbyte.desktop"
_PROJECT_TYPE = "org.bachbyte.project"

INFO = {
    "CFBundleDisplayName": "BachByte",
    "LSApplicationCategoryType": "public.app-category.music",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _PROJECT_TYPE,
            "UTTypeDescription": PROJECT.name,
            "UTTypeConformsTo": ["public.data", "public.content"],
            "UTTypeTagSpecification": {"public.filename-extension": [PROJECT.extensions[0][1:]]},
        }
    ],
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": each.name,
            "CFBundleTypeRole": "Editor",
            # Other formats stay with the user's own program, and list BachByte under Open With.
            "LSHandlerRank": "Owner" if each is PROJECT else "Alternate",
            **(
                {"LSItemContentTypes": [_PROJECT_TYPE]}
                if each is PROJECT
                else {"CFBundleTypeExtensions": [suffix[1:] for suffix in each.extensions]}
            ),
        }
        for each in FORMATS
    ],
}
