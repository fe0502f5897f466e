@import furlong.report.Chart
@import furlong.report.Drawing
@param Drawing drawing
@param Chart.Dot dot
<use href="${dot.failed() ? "#failed" : Drawing.shape(dot.series())}" class="${Drawing.colour(dot.series())}" x="${drawing.x(dot.x())}" y="${drawing.y(dot.y())}"></use>
