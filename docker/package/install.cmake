# What `cmake --install` puts in place: the executable, a systemd service and the manual.
include(GNUInstallDirs)
set(CMAKE_SKIP_INSTALL_ALL_DEPENDENCY ON) # Or packaging would build every test first.
set(CMAKE_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
    GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(here ${CMAKE_CURRENT_LIST_DIR})

install(TARGETS tilescope)

# The manual keeps the layout that its links and commands expect.
install(FILES README.md README.zh.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(FILES configs/openapi.json configs/tilescope.example.ini
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/configs)
install(FILES ${here}/nginx.conf DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker/package)
install(FILES docker/ci-example.yml DESTINATION ${CMAKE_INSTALL_DOCDIR}/docker)
install(FILES www/notices.txt DESTINATION ${CMAKE_INSTALL_DOCDIR}/www)
install(DIRECTORY www/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/www)
install(FILES ${here}/debian/copyright TYPE DOC)

set(man_page ${PROJECT_BINARY_DIR}/tilescope.1)
configure_file(${here}/tilescope.1.in ${man_page} @ONLY)
execute_process(COMMAND gzip -9 --no-name --force ${man_page})
install(FILES ${man_page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

install(CODE "set(templates \"${here}\")\nset(bindir \"${CMAKE_INSTALL_BINDIR}\")")
install(SCRIPT ${here}/install_service.cmake)
