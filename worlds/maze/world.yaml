# Four ghosts, a bot that eats the dots, and a referee who keeps the rules: all of it state machines.
format: 1
level:
  rows: |
    #####################
    #*ooooooo#o#ooooooo*#
    #o##o###o#o#o###o##o#
    #ooooooooooooooooooo#
    #o##o#o#######o#o##o#
    #oooo#oooo#oooo#oooo#
    ####o####.#.####o####
    ####o#.........#o####
    ####o#.###.###.#o####
    #oooo..#12B34#..oooo#
    #o##o#.#######.#o##o#
    #o##o#....R....#o##o#
    #oooo#.#######.#oooo#
    ##o#oooooo#oooooo#o##
    ##o#o####o#o####o#o##
    #*oooo#oooMooo#oooo*#
    #o###ooo#####ooo###o#
    #ooooooooooooooooooo#
    #####################
  legend:
    o: dot
    "*": pill
    B: {place: base, name: base}
    M: {kind: muncher, name: muncher}
    R: {kind: referee, name: referee}
    "1": {kind: hound, name: hound}
    "2": {kind: ambusher, name: ambusher}
    "3": {kind: flanker, name: flanker}
    "4": {kind: shy, name: shy}
factions:
  ghosts: {prey: [munchers]}
  munchers: {enemy: [ghosts]}
