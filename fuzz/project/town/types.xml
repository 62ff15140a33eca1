<objecttypes><objecttype name="Rock" color="#808080"><property name="hard" type="int" default="3"/></objecttype></objecttypes>
