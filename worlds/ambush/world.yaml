# A raider robs the clearing again and again, and runs for one of three ways out. It is faster than
# the wolves, so they can catch it only by lying in wait at the right one. See docs/learning.md.
format: 1
level:
  rows: |
    ###############################
    ##############...##############
    ##############...##############
    ##############.N.##############
    ######...................######
    ######...................######
    ######...................######
    ######...................######
    ######...................######
    ######...................######
    ######...................######
    ######...................######
    #.............................#
    #..W.......................E..#
    #.............................#
    ######...................######
    ######...................######
    ###############################
  legend:
    N: {place: exit, name: north}
    E: {place: exit, name: east}
    W: {place: exit, name: west}
spawn:
  - {kind: raids, at: [15.5, 13.5], set: {habit: rotation}}
  - {kind: pack_leader, name: leader, at: [14.5, 7.5]}
  - {kind: pack_wolf, name: follower, at: [16.5, 7.5]}
