# shellcheck shell=bash
# The browser that opens the HTML reports. Playwright drives it, and downloads none of its own.
apt_install chromium fonts-dejavu-core
