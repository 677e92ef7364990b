<items>
  <item name="first size="2" />
  <item name="second" size="3" />
</items>
