<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="build-26.1">
  <MEMBERS>
    <MEMBER name="assemble" wn="assemble%2:36:00"/>
    <MEMBER name="build" wn="build%2:36:00"/>
    <MEMBER name="make" wn="make%2:36:01"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Material"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Product"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Beneficiary"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Asset"/>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Nora built a bridge.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Product"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora built a shed from planks.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Product"/><PREP value="from"/><NP value="Material"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
