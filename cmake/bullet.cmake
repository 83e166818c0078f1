# Makes the target scree_bullet, if Bullet is installed. Only an example uses it.
#
# It may be the system's while the compiler is conda's, which has its own C library. So only Bullet's own
# folder of headers joins the search path, never /usr/include, and its libraries are named in full.

set(system_libraries /usr/lib/${CMAKE_SYSTEM_PROCESSOR}-linux-gnu /usr/lib64)
find_path(SCREE_BULLET_HEADERS btBulletDynamicsCommon.h PATH_SUFFIXES bullet)
set(bullet_files ${SCREE_BULLET_HEADERS})
foreach(name BulletDynamics BulletCollision LinearMath)
    find_library(SCREE_${name} ${name} PATHS ${system_libraries})
    list(APPEND bullet_files ${SCREE_${name}})
endforeach()

if(bullet_files MATCHES "-NOTFOUND")
    if("$ENV{CI}" STREQUAL "true")
        message(FATAL_ERROR "The Bullet example needs Bullet: install libbullet-dev")
    endif()
    message(STATUS "Bullet is not installed, so its example is left out")
    return()
endif()

add_library(scree_bullet INTERFACE IMPORTED)
list(POP_FRONT bullet_files)
target_include_directories(scree_bullet INTERFACE ${SCREE_BULLET_HEADERS})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    # As flags, they keep CMake from putting the system's folder, with its older libstdc++, on the run path.
    list(TRANSFORM bullet_files REPLACE "^/usr/lib" "-Wl,/usr/lib")
    # They need the system's C library, which is newer than the one that conda's linker knows.
    target_link_options(scree_bullet INTERFACE LINKER:--allow-shlib-undefined)
endif()
target_link_libraries(scree_bullet INTERFACE ${bullet_files})
