@import furlong.output.Chart
@import furlong.output.Drawing
@param Drawing drawing
@param Chart.Dot dot
!{String colour = Drawing.colour(dot.series());}
<use href="${Drawing.shape(dot.series())}" class="${dot.failed() ? colour + " faded" : colour}" x="${drawing.x(dot.x())}" y="${drawing.y(dot.y())}"></use>
@if(dot.failed())
  <use href="#failed" class="${colour}" x="${drawing.x(dot.x())}" y="${drawing.y(dot.y())}"></use>
@endif
