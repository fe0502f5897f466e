# shellcheck shell=bash
# The browsers that open the HTML reports, and pdftotext for their print. Playwright drives them, and downloads none of its own.
apt_install chromium firefox-esr poppler-utils fonts-dejavu-core
