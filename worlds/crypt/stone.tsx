<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="stone" tilewidth="16" tileheight="16" tilecount="5" columns="5">
 <image source="stone.png" width="80" height="16"/>
 <tile id="1">
  <properties>
   <property name="dark" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="3" type="glass"/>
 <tile id="4" type="low_cover"/>
</tileset>
