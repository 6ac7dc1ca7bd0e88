; The Windows installer. windows.py gives it the names in capitals, and the lists of files.

Target "${TARGET}"
SetCompressor /SOLID "${COMPRESSOR}"
RequestExecutionLevel user
ManifestDPIAware true

!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh
!include "${LISTS}"

!define WINDOW "$INSTDIR\${PROGRAM}.exe"
!define UNINSTALLER "uninstall.exe"
!define CLASSES "Software\Classes"
!define ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\${PROGRAM}"

Name "${NAME}"
OutFile "${INSTALLER}"
BrandingText "${NAME} ${VERSION}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${ENTRY}" InstallLocation
AllowSkipFiles off

VIProductVersion "${VERSION}.0"
VIAddVersionKey CompanyName "${PUBLISHER}"
VIAddVersionKey FileDescription "${NAME} Setup"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey LegalCopyright "${COPYRIGHT}"
VIAddVersionKey ProductName "${NAME}"
VIAddVersionKey ProductVersion "${VERSION}"

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${PANEL}"
!define MUI_WELCOMEPAGE_TITLE "Install ${NAME}"
!define MUI_WELCOMEPAGE_TEXT "${NAME} takes you from a spreadsheet to a logistic-regression \
    model and a prediction. It is for research and teaching, and is not a certified medical \
    device.$\n$\nIt is installed for you alone, so you need no administrator. An older version \
    is replaced, and your own files are left as they are.$\n$\nClick Next to go on."
!define MUI_DIRECTORYPAGE_TEXT_TOP "This folder suits nearly everyone. If you choose another, \
    it must be one that you can save files in."
!define MUI_FINISHPAGE_TITLE "${NAME} is installed"
!define MUI_FINISHPAGE_TEXT "You will find it in the Start menu. Double-clicking a project or a \
    model also opens it.$\n$\nTo begin, click a sample and press Train. F1 opens the manual."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_FINISHPAGE_RUN_TEXT "&Open ${NAME} now"
!define MUI_FINISHPAGE_NOREBOOTSUPPORT
!define MUI_UNCONFIRMPAGE_TEXT_TOP "${NAME} will be removed. Your tables, projects, models, \
    reports and settings are left as they are."

!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows lets nobody write to a program that is running, so it could be only half replaced.
!macro WaitUntilClosed FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "${NAME} is open. Save your work, close it, and click Retry." /SD IDCANCEL IDRETRY`
            Abort "Nothing was changed."
        ${EndIf}
    ${Loop}
!macroend

!macro RequireClosed FOLDER
    !insertmacro WaitUntilClosed "${FOLDER}\${PROGRAM}.exe"
    !insertmacro WaitUntilClosed "${FOLDER}\logit.exe"
!macroend

!macro Associate SUFFIX KIND DESCRIPTION
    WriteRegStr HKCU "${CLASSES}\.${SUFFIX}" "" "LogitDesktop.${KIND}"
    WriteRegStr HKCU "${CLASSES}\LogitDesktop.${KIND}" "" "${DESCRIPTION}"
    WriteRegStr HKCU "${CLASSES}\LogitDesktop.${KIND}\DefaultIcon" "" "${WINDOW},0"
    WriteRegStr HKCU "${CLASSES}\LogitDesktop.${KIND}\shell\open\command" "" '"${WINDOW}" "%1"'
!macroend

!macro Dissociate SUFFIX KIND DESCRIPTION
    ReadRegStr $0 HKCU "${CLASSES}\.${SUFFIX}" ""
    ${If} $0 == "LogitDesktop.${KIND}"
        DeleteRegKey HKCU "${CLASSES}\.${SUFFIX}"
    ${EndIf}
    DeleteRegKey HKCU "${CLASSES}\LogitDesktop.${KIND}"
!macroend

!macro AnnounceFileTypes
    !define /redef SHCNE_ASSOCCHANGED 0x08000000
    System::Call "shell32::SHChangeNotify(i ${SHCNE_ASSOCCHANGED}, i 0, p 0, p 0)"
!macroend

Function .onInit
    ${IfNot} ${AtLeastWin10}
    ${OrIfNot} ${RunningX64}
        MessageBox MB_ICONSTOP "${NAME} needs the 64-bit Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
FunctionEnd

; The older version's own uninstaller knows which files were its.
!macro RemoveOlderVersion
    ReadRegStr $1 HKCU "${ENTRY}" InstallLocation
    ${If} $1 != ""
    ${AndIf} ${FileExists} "$1\${UNINSTALLER}"
        !insertmacro RequireClosed $1
        DetailPrint "Removing the older version"
        ; With _?= it runs where it is, and so can be waited for, but cannot remove itself.
        ExecWait '"$1\${UNINSTALLER}" /S _?=$1'
        Delete "$1\${UNINSTALLER}"
        RMDir $1
    ${EndIf}
!macroend

; Asked first, so that a wrong folder does not cost the user the version that they have.
!macro RequireWritable
    CreateDirectory $INSTDIR
    ClearErrors
    GetTempFileName $0 $INSTDIR
    ${If} ${Errors}
        MessageBox MB_ICONSTOP "You cannot save files in $INSTDIR. Run this again, and keep the \
            folder that it proposes." /SD IDOK
        Abort "Nothing was changed."
    ${EndIf}
    Delete $0
!macroend

Section
    !insertmacro RequireWritable
    !insertmacro RequireClosed $INSTDIR
    !insertmacro RemoveOlderVersion

    SetOutPath $INSTDIR
    ; The uninstaller comes first, so that even an install that is cut short can be removed.
    WriteUninstaller "$INSTDIR\${UNINSTALLER}"
    WriteRegStr HKCU "${ENTRY}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${ENTRY}" DisplayName "${NAME}"
    WriteRegStr HKCU "${ENTRY}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${ENTRY}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${ENTRY}" Publisher "${PUBLISHER}"
    WriteRegStr HKCU "${ENTRY}" QuietUninstallString '"$INSTDIR\${UNINSTALLER}" /S'
    WriteRegStr HKCU "${ENTRY}" UninstallString '"$INSTDIR\${UNINSTALLER}"'
    WriteRegDWORD HKCU "${ENTRY}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${ENTRY}" NoModify 1
    WriteRegDWORD HKCU "${ENTRY}" NoRepair 1
    File /r "${FILES}"

    CreateShortcut "$SMPROGRAMS\${NAME}.lnk" "${WINDOW}"
    !insertmacro EachFileType Associate
    !insertmacro AnnounceFileTypes
SectionEnd

Section Uninstall
    !insertmacro RequireClosed $INSTDIR
    !insertmacro RemoveFiles
    Delete "$SMPROGRAMS\${NAME}.lnk"
    !insertmacro EachFileType Dissociate
    !insertmacro AnnounceFileTypes
    DeleteRegKey HKCU "${ENTRY}"
    Delete "$INSTDIR\${UNINSTALLER}"
    RMDir $INSTDIR
SectionEnd
