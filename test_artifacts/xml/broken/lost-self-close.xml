<?xml version="1.0"?>
<layout>
  <row>
    <label text="Name" />
    <field id="name" >
    <hint text="Required" />
  </row>
  <row>
    <button text="Save" />
  </row>
</layout>
