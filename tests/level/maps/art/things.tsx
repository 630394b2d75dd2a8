<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="things" tilewidth="24" tileheight="39" tilecount="2" columns="0" objectalignment="center">
 <tileoffset x="2" y="-3"/>
 <grid orientation="orthogonal" width="1" height="1"/>
 <tile id="0">
  <image width="24" height="39" source="tree.png"/>
 </tile>
 <tile id="2">
  <image width="20" height="12" source="sky.png"/>
 </tile>
</tileset>
