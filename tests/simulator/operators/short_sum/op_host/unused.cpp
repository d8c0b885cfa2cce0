#error CMakeLists.txt does not list this file as host code.
