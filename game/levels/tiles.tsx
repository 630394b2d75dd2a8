<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sunnyboy" tilewidth="16" tileheight="16" tilecount="9" columns="9">
 <image source="tiles.png" width="144" height="16"/>
 <tile id="0" type="wall">
  <properties>
   <property name="color" type="color" value="#ff6f63b8"/>
  </properties>
 </tile>
 <tile id="1" type="brick"/>
 <tile id="2" type="sunnyboy">
  <objectgroup draworder="index">
   <object id="1" x="3" y="3" width="10" height="10"/>
  </objectgroup>
 </tile>
 <tile id="3" type="gate"/>
 <tile id="4" type="star"/>
 <tile id="5" type="heart"/>
 <tile id="6" type="prism"/>
 <tile id="7" type="cloud">
  <objectgroup draworder="index">
   <object id="1" x="0" y="2" width="16" height="12"/>
  </objectgroup>
 </tile>
 <tile id="8" type="moon">
  <objectgroup draworder="index">
   <object id="1" x="1" y="1" width="14" height="14"/>
  </objectgroup>
 </tile>
</tileset>
