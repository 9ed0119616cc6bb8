@echo off
rem Sets up whatever is missing, then runs BachByte. It takes the same arguments as ./run.
setlocal EnableExtensions DisableDelayedExpansion
set "root=%~dp0"
set "venv=%~dp0.venv"
set "python=%~dp0.venv\Scripts\python.exe"

if /i "%~1"=="setup" del /q "%venv%\ready-*" 2>nul
call :ensure app || exit /b 1
if /i "%~1"=="setup" exit /b 0
if /i "%~1"=="test" goto test
if /i "%~1"=="benchmarks" goto benchmarks
if /i "%~1"=="train" goto train
if /i "%~1"=="bundle" goto bundle
"%venv%\Scripts\bachbyte.exe" %*
exit /b %errorlevel%

:test
call :ensure test || exit /b 1
cd /d "%root%"
set status=0
"%python%" -m ruff check || set status=1
"%python%" -m ruff format --check || set status=1
"%python%" -m mypy || set status=1
"%venv%\Scripts\lint-imports.exe" || set status=1
"%python%" -m pytest -n 2 %2 %3 %4 %5 %6 %7 %8 %9 || set status=1
exit /b %status%

:benchmarks
call :ensure test || exit /b 1
cd /d "%root%"
"%python%" -m %*
exit /b %errorlevel%

:train
call :ensure train || exit /b 1
"%python%" -m bachbyte_desktop.training %2 %3 %4 %5 %6 %7 %8 %9
exit /b %errorlevel%

:bundle
call :ensure bundle || exit /b 1
cd /d "%root%"
"%python%" -m PyInstaller --noconfirm packaging\bachbyte.spec
exit /b %errorlevel%

rem A step is done once, and again after a file that decides it has changed or the folder has moved.
:ensure
if not exist "%venv%" mkdir "%venv%"
>"%venv%\wanted" echo "%root%"
>>"%venv%\wanted" type "%root%constraints.txt"
>>"%venv%\wanted" type "%root%pyproject.toml"
fc /b "%venv%\wanted" "%venv%\ready-%1" >nul 2>nul && if exist "%python%" exit /b 0
call :find_uv || exit /b 1
pushd "%root%"
call :set_up_%1
set status=%errorlevel%
popd
if not %status%==0 exit /b 1
copy /y "%venv%\wanted" "%venv%\ready-%1" >nul
exit /b 0

:find_uv
set "uv=uv"
where /q uv && exit /b 0
set "uv=%venv%\uv\Scripts\uv.exe"
if exist "%uv%" exit /b 0
echo run: installing uv 1>&2
py -3 -m venv "%venv%\uv" 2>nul || python -m venv "%venv%\uv" || goto no_python
"%venv%\uv\Scripts\python.exe" -m pip install --quiet -c "%root%constraints.txt" uv 1>&2
exit /b %errorlevel%

:no_python
echo run: please install uv, with "winget install astral-sh.uv", and run this again 1>&2
exit /b 1

:set_up_app
echo run: installing BachByte's Python packages into .venv 1>&2
if not exist "%python%" "%uv%" venv --quiet --allow-existing --no-project --python ">=3.11" .venv
"%uv%" pip install --quiet --python .venv -c constraints.txt --compile-bytecode ^
    --reinstall-package bachbyte-desktop --editable . || exit /b 1
where /q *fluidsynth*.dll && exit /b 0
echo run: for sound, unpack FluidSynth's release zip and add its bin folder to PATH 1>&2
exit /b 0

:set_up_test
echo run: installing the test tools into .venv 1>&2
"%uv%" pip install --quiet --python .venv -c constraints.txt --group test
exit /b %errorlevel%

:set_up_bundle
echo run: installing PyInstaller into .venv 1>&2
"%uv%" pip install --quiet --python .venv -c constraints.txt --group bundle
exit /b %errorlevel%

:set_up_train
echo run: installing PyTorch into .venv 1>&2
"%uv%" pip install --quiet --python .venv -c constraints.txt --group train
exit /b %errorlevel%
