<?xml version="1.0" encoding="UTF-8"?>
<VNCLASS ID="give-13.1">
  <MEMBERS>
    <MEMBER name="lend" wn="lend%2:40:00"/>
    <MEMBER name="loan" wn="loan%2:40:00"/>
  </MEMBERS>
  <THEMROLES>
    <THEMROLE type="Agent"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
    <THEMROLE type="Theme"/>
    <THEMROLE type="Recipient"><SELRESTRS><SELRESTR Value="+" type="animate"/></SELRESTRS></THEMROLE>
  </THEMROLES>
  <FRAMES>
    <FRAME>
      <DESCRIPTION primary="NP V NP PP"/>
      <EXAMPLES><EXAMPLE>Nora lent her ladder to a neighbour.</EXAMPLE></EXAMPLES>
      <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="to"/><NP value="Recipient"/></SYNTAX>
      <SEMANTICS>
        <PRED value="transfer"><ARGS><ARG type="Event" value="during(E)"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED value="has_possession"><ARGS><ARG type="Event" value="end(E)"/><ARG type="ThemRole" value="Recipient"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
        <PRED bool="!" value="has_possession"><ARGS><ARG type="Event" value="end(E)"/><ARG type="ThemRole" value="Agent"/><ARG type="ThemRole" value="Theme"/></ARGS></PRED>
      </SEMANTICS>
    </FRAME>
  </FRAMES>
  <SUBCLASSES>
    <VNSUBCLASS ID="give-13.1-1">
      <MEMBERS>
        <MEMBER name="give" wn="give%2:40:03"/>
        <MEMBER name="sell" wn="sell%2:40:00"/>
      </MEMBERS>
      <THEMROLES>
        <THEMROLE type="Asset"/>
      </THEMROLES>
      <FRAMES>
        <FRAME>
          <DESCRIPTION primary="NP V NP PP PP"/>
          <EXAMPLES><EXAMPLE>Nora sold her van to a baker for a song.</EXAMPLE></EXAMPLES>
          <SYNTAX><NP value="Agent"/><VERB/><NP value="Theme"/><PREP value="to"/><NP value="Recipient"/><PREP value="for"/><NP value="Asset"/></SYNTAX>
        </FRAME>
      </FRAMES>
    </VNSUBCLASS>
  </SUBCLASSES>
</VNCLASS>
