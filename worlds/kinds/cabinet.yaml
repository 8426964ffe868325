extends: locker
body: {height: 1}
usable: {animation: crouch_inside}
