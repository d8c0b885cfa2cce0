# Installs the systemd unit and its settings. The unit names absolute paths, so this runs at install
# time, when `--prefix` is known. install.cmake sets `templates` and `bindir`.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(program "${bindir}/tilescope" ABSOLUTE BASE_DIR "${prefix}")
if(prefix MATCHES "^/(usr)?$")
  set(config_folder /etc/tilescope)
else()
  set(config_folder "${prefix}/etc/tilescope")
endif()

if(EXISTS "$ENV{DESTDIR}${config_folder}/tilescope.ini")
  message(STATUS "Keeping: $ENV{DESTDIR}${config_folder}/tilescope.ini")
else()
  file(INSTALL "${templates}/tilescope.ini" DESTINATION "${config_folder}")
endif()

set(unit_folder "${prefix}/lib/systemd/system")
file(INSTALL DESTINATION "${unit_folder}" TYPE FILE RENAME tilescope.service
     FILES "${templates}/tilescope.service.in")
file(READ "${templates}/tilescope.service.in" unit)
string(CONFIGURE "${unit}" unit @ONLY)
file(WRITE "$ENV{DESTDIR}${unit_folder}/tilescope.service" "${unit}")
