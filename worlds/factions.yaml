# What each faction makes of the others. A faction is its own friend, and the rest are neutral.
# It runs one way: deer fear wolves as enemies, while wolves see deer as prey.
players: {enemy: [wolves, soldiers, vermin, aliens, androids]}
wolves: {enemy: [players, soldiers, aliens], prey: [deer]}
deer: {enemy: [players, wolves, soldiers, aliens]}
soldiers: {enemy: [players, wolves, aliens]}
vermin: {enemy: [players]}
aliens: {enemy: [players, soldiers, wolves], prey: [deer]}
androids: {enemy: [players]}
