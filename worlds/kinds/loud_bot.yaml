extends: station_bot
tree: {file: ../trees/bots.xml, main: Loud}
