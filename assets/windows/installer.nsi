; Installs Relievo for one user, with no need of an administrator. scripts/windows defines VERSION, PACKAGE, ICON,
; REMOVALS and OUTPUT.
Target amd64-unicode
!include MUI2.nsh

Name Relievo
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Relievo"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma
BrandingText "Relievo ${VERSION}"

!define CLASSES "Software\Classes"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\Relievo"
!define APP_PATH "Software\Microsoft\Windows\CurrentVersion\App Paths\relievo.exe"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_FINISHPAGE_RUN "$INSTDIR\relievo.exe"
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

; Relievo is offered under "Open with" for these, and takes none from another program.
!macro EachTerrainType action
    !insertmacro ${action} .tif
    !insertmacro ${action} .tiff
    !insertmacro ${action} .asc
    !insertmacro ${action} .dem
    !insertmacro ${action} .dt0
    !insertmacro ${action} .dt1
    !insertmacro ${action} .dt2
    !insertmacro ${action} .hgt
    !insertmacro ${action} .r16
!macroend

!macro Offer extension
    WriteRegStr HKCU "${CLASSES}\${extension}\OpenWithProgids" Relievo.Terrain ""
!macroend

!macro Withdraw extension
    DeleteRegValue HKCU "${CLASSES}\${extension}\OpenWithProgids" Relievo.Terrain
!macroend

!macro FileType id description
    WriteRegStr HKCU "${CLASSES}\${id}" "" "${description}"
    WriteRegStr HKCU "${CLASSES}\${id}\DefaultIcon" "" "$INSTDIR\relievo.exe,0"
    WriteRegStr HKCU "${CLASSES}\${id}\shell\open\command" "" '"$INSTDIR\relievo.exe" "%1"'
!macroend

!macro TellExplorer
    System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    SetOutPath "$INSTDIR"
    File /r "${PACKAGE}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"
    CreateShortcut "$SMPROGRAMS\Relievo.lnk" "$INSTDIR\relievo.exe"

    !insertmacro FileType Relievo.Scene "Relievo scene"
    !insertmacro FileType Relievo.Terrain "Elevation model"
    WriteRegStr HKCU "${CLASSES}\.relievo" "" Relievo.Scene
    !insertmacro EachTerrainType Offer
    !insertmacro TellExplorer

    WriteRegStr HKCU "${APP_PATH}" "" "$INSTDIR\relievo.exe"
    WriteRegStr HKCU "${LISTING}" DisplayName Relievo
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "$INSTDIR\relievo.exe"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
SectionEnd

Section Uninstall
    ; Each file is named, since the folder may hold the user's own too.
    Delete "$INSTDIR\uninstall.exe"
    !include "${REMOVALS}"
    Delete "$SMPROGRAMS\Relievo.lnk"

    DeleteRegKey HKCU "${CLASSES}\Relievo.Scene"
    DeleteRegKey HKCU "${CLASSES}\Relievo.Terrain"
    DeleteRegKey HKCU "${CLASSES}\.relievo"
    !insertmacro EachTerrainType Withdraw
    !insertmacro TellExplorer
    DeleteRegKey HKCU "${APP_PATH}"
    DeleteRegKey HKCU "${LISTING}"
SectionEnd
