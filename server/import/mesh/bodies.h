// What the world's kinds ask of a bake.
#pragma once

#include "import/mesh/model.h"

// Fills in the plan's other sizes and its reach. Its usual walker must be in place.
void model_plan_bodies(const Model *model, MeshPlan *plan);
