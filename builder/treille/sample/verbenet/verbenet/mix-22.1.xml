<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="mix-22.1">
  <MEMBERS>
    <MEMBER name="mélanger"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Co-Patient"><SELRESTRS><SELRESTR Value="+" type="concrete"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP" syntax="Agent V Patient {à;avec} Co-Patient"/>
      <EXAMPLES><EXAMPLE>Nora a mélangé la farine avec l'eau</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/><PREP><SELRESTRS><SELRESTR Value="à;avec"/></SELRESTRS></PREP><NP value="Co-Patient"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V NP" syntax="Agent V Patient&lt;+plural&gt;"/>
      <EXAMPLES><EXAMPLE>Nora a mélangé les couleurs</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient" modifier="+plural"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP se V PP" syntax="Patient se V {à;avec} Co-Patient"/>
      <EXAMPLES><EXAMPLE>La farine se mélange à l'eau</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Patient"/><VERB pronominal="true"/><PREP><SELRESTRS><SELRESTR Value="à;avec"/></SELRESTRS></PREP><NP value="Co-Patient"/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
