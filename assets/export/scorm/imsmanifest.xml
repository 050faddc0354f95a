<?xml version="1.0" encoding="UTF-8"?>
{#- The identifiers never change: by them, a site that is given a new package keeps the learners' attempts. #}
<manifest identifier="shrinkage-lab" xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{{ title[:200] }}</title>
      <item identifier="lesson" identifierref="site" isvisible="true">
        <title>{{ title[:200] }}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="site" type="webcontent" adlcp:scormtype="sco" href="{{ launcher }}">
      {%- for path in paths %}
      <file href="{{ path | urlencode }}"/>
      {%- endfor %}
    </resource>
  </resources>
</manifest>
