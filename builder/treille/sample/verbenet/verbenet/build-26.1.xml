<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="build-26.1">
  <MEMBERS>
    <MEMBER name="construire"/>
    <MEMBER name="fabriquer"/>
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
      <DESCRIPTION primary="NP V NP" syntax="Agent V Product"/>
      <EXAMPLES><EXAMPLE>Nora a construit un pont</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Product"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Product {avec} Material"/>
      <EXAMPLES><EXAMPLE>Nora a construit un abri avec des planches</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Product"/><PREP><SELRESTRS><SELRESTR Value="avec"/></SELRESTRS></PREP><NP value="Material"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
