@echo off
rem Starts mcpswap on Windows.
setlocal DisableDelayedExpansion

rem scripts/release sets this.
set mcpswap_has_runtime=false
set "MCPSWAP_JAVA=%~dp0..\lib\mcpswap\runtime\bin\java.exe"
set MCPSWAP_MAIN=-m dev.mcpswap/dev.mcpswap.cli.Main
if %mcpswap_has_runtime%==true goto start

set MCPSWAP_MAIN=-jar "%~dp0..\lib\mcpswap\mcpswap.jar"
set "MCPSWAP_JAVA=java.exe"
if exist "%JAVA_HOME%\bin\java.exe" set "MCPSWAP_JAVA=%JAVA_HOME%\bin\java.exe"
if "%MCPSWAP_JAVA%"=="java.exe" for %%j in (java.exe) do set "MCPSWAP_JAVA=%%~$PATH:j"
if not defined MCPSWAP_JAVA goto noJava

:start
rem These are meant for the caller's own programs. mcpswap hands them on to its children.
set "MCPSWAP_CALLERS_JAVA_TOOL_OPTIONS=%JAVA_TOOL_OPTIONS%"
set "MCPSWAP_CALLERS_JDK_JAVA_OPTIONS=%JDK_JAVA_OPTIONS%"
set "MCPSWAP_CALLERS__JAVA_OPTIONS=%_JAVA_OPTIONS%"
set JAVA_TOOL_OPTIONS=
set JDK_JAVA_OPTIONS=
set _JAVA_OPTIONS=

rem mcpswap prints UTF-8, so the console has to read that for as long as it runs.
set MCPSWAP_CODE_PAGE=
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "MCPSWAP_CODE_PAGE=%%p"
if defined MCPSWAP_CODE_PAGE chcp 65001 <nul >nul

"%MCPSWAP_JAVA%" "@%~dp0..\lib\mcpswap\jvm.options" %MCPSWAP_JAVA_OPTIONS% "-Dmcpswap.launcher=%~f0" %MCPSWAP_MAIN% %*
set MCPSWAP_STATUS=%errorlevel%

if defined MCPSWAP_CODE_PAGE chcp %MCPSWAP_CODE_PAGE% <nul >nul
exit /b %MCPSWAP_STATUS%

:noJava
echo error: Java was not found; install Java 17 or newer, or set JAVA_HOME>&2
exit /b 1
