; Makes dist\BachByte-Setup.exe from dist\BachByte, with Inno Setup 6.3 or later:
;   iscc /DVersion=0.1.0 packaging\windows\bachbyte.iss
#define Program "{app}\BachByte Desktop.exe"

[Setup]
AppId=BachByteDesktop
AppName=BachByte
AppVersion={#Version}
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
ChangesAssociations=yes
DefaultDirName={autopf}\BachByte
DisableProgramGroupPage=yes
OutputBaseFilename=BachByte-Setup
OutputDir=dist
PrivilegesRequired=lowest
SourceDir=..\..
UninstallDisplayIcon={#Program}

[InstallDelete]
; An earlier version's libraries must not be mixed with these.
Type: filesandordirs; Name: "{app}\_internal"

[Files]
Source: "dist\BachByte\*"; DestDir: "{app}"; Flags: recursesubdirs ignoreversion

[Icons]
Name: "{autoprograms}\BachByte"; Filename: "{#Program}"

[Registry]
Root: HKA; Subkey: "Software\Classes\BachByte.Piece"; ValueType: string; ValueData: "BachByte piece"; Flags: uninsdeletekey
Root: HKA; Subkey: "Software\Classes\BachByte.Piece\DefaultIcon"; ValueType: string; ValueData: "{#Program},0"
Root: HKA; Subkey: "Software\Classes\BachByte.Piece\shell\open\command"; ValueType: string; ValueData: """{#Program}"" ""%1"""
Root: HKA; Subkey: "Software\Classes\.bachbyte"; ValueType: string; ValueData: "BachByte.Piece"; Flags: uninsdeletekey
; These stay with the user's own program, and list BachByte under Open With.
Root: HKA; Subkey: "Software\Classes\.mid\OpenWithProgids"; ValueType: string; ValueName: "BachByte.Piece"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.midi\OpenWithProgids"; ValueType: string; ValueName: "BachByte.Piece"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.musicxml\OpenWithProgids"; ValueType: string; ValueName: "BachByte.Piece"; Flags: uninsdeletevalue
Root: HKA; Subkey: "Software\Classes\.mxl\OpenWithProgids"; ValueType: string; ValueName: "BachByte.Piece"; Flags: uninsdeletevalue
