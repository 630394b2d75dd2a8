<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="0" type="ground"/>
 <tile id="1" type="ground"/>
 <tile id="2" type="ground">
  <objectgroup draworder="index">
   <object id="1" x="0" y="16">
    <polygon points="0,0 16,-16 16,0"/>
   </object>
  </objectgroup>
 </tile>
 <tile id="3" type="ground"/>
 <tile id="4" type="ledge">
  <objectgroup draworder="index">
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="5" type="hazard">
  <objectgroup draworder="index">
   <object id="1" x="0" y="14" width="16" height="2"/>
  </objectgroup>
  <animation>
   <frame tileid="5" duration="400"/>
   <frame tileid="6" duration="400"/>
  </animation>
 </tile>
 <tile id="8" type="ground"/>
 <tile id="9" type="ground"/>
 <tile id="10" type="ground"/>
 <tile id="11" type="hazard">
  <objectgroup draworder="index">
   <object id="1" x="2" y="10" width="12" height="6"/>
  </objectgroup>
 </tile>
</tileset>
