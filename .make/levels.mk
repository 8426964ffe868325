# Level files. `make MESH=0` leaves out 3D levels, and with them assimp, Recast and all the C++.
PACKAGES_BUILD += libexpat1-dev zlib1g-dev libzstd-dev
LIBRARIES += expat zlib libzstd
