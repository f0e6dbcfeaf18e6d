<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="steal-10.5">
  <MEMBERS>
    <MEMBER name="voler"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
    <THEMROLE type="Source"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Beneficiary"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Theme"/>
      <EXAMPLES><EXAMPLE>On a volé mon vélo</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Theme {à} Source"/>
      <EXAMPLES><EXAMPLE>On a volé un livre à Nora</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP><SELRESTRS><SELRESTR Value="à"/></SELRESTRS></PREP><NP value="Source"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
