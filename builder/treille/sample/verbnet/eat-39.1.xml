<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="eat-39.1">
  <MEMBERS>
    <MEMBER name="eat" wn="eat%2:34:00"/>
    <MEMBER name="drink" wn="drink%2:34:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Patient"><SELRESTRS><SELRESTR Value="+" type="comestible"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP"/>
      <EXAMPLES><EXAMPLE>Nora ate the bread.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Patient"/></SYNTAX>
    </FRAME>
    <FRAME>
      <DESCRIPTION primary="NP V"/>
      <EXAMPLES><EXAMPLE>Nora ate.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/></SYNTAX>
    </FRAME>
  </FRAMES>
</VNCLASS>
