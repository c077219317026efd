# A hook for mmdebstrap that prints a line "Inst NAME ..." for each package that apt would install to satisfy
# $PATCHCOURT_RELATIONS. mmdebstrap itself takes only the names of real packages.
APT_CONFIG=$MMDEBSTRAP_APT_CONFIG LC_ALL=C exec apt-get --simulate satisfy "$PATCHCOURT_RELATIONS"
