# Level files. `make MESH=0` leaves out 3D levels, and with them assimp, meshoptimizer, Recast and all C++.
MESH ?= 1
PACKAGES_BUILD += libexpat1-dev zlib1g-dev libzstd-dev
LIBRARIES += expat zlib libzstd

NO_MESH_SOURCES := server/import/no_mesh.c server/space/no_mesh.c
ifeq ($(MESH),0)
OMITTED_SOURCES += $(call sources,server/space/mesh server/import/mesh,*.c)
else
PACKAGES_BUILD += libassimp-dev libmeshoptimizer-dev librecast-dev
PACKAGES_TEST += gltfpack
PACKAGES_BENCH += libembree-dev
BENCH_LIBS += -lembree3
EXTRA_SOURCES += server/space/mesh/recast.cpp server/space/mesh/recast_erode.cpp
OMITTED_SOURCES += $(NO_MESH_SOURCES)
EXTRA_LIBS += -lassimp -lmeshoptimizer -lRecast $(CXX_LIBS)
endif

# Switching MESH changes which objects the library holds, though none of them is newer.
$(call registry,mesh$(VARIANT),$(MESH))
$(OUT)/server.a: $(GENERATED)/mesh$(VARIANT).def
